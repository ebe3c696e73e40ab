#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
umask 022  # student code runs as an unprivileged user, who must be able to read Python
cd "$(dirname "$0")"
prefix=${GRADER_PREFIX:-/opt/grader}

if command -v apt-get >/dev/null; then
  apt-get update
  apt-get install -y libseccomp2 python3-venv
else  # the Fedora and Rocky images
  dnf install -y libseccomp python3 python3-pip
fi

# The image's Python may be older than 3.11, in which case uv fetches one.
python3 -m venv "$prefix/tools"
"$prefix/tools/bin/pip" install uv
export UV_PYTHON_INSTALL_DIR="$prefix/python"
"$prefix/tools/bin/uv" venv --python '>=3.11' "$prefix/env"
"$prefix/tools/bin/uv" pip install --python "$prefix/env" --compile-bytecode -r requirements.txt
