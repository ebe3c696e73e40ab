#!/usr/bin/env bash
# Usage: fetch.sh SERVER_URL. Packs submissions/ into submissions.tar, after cloning into it each
# repository in repositories.txt, whose lines are `STUDENT_ID OWNER/REPOSITORY`.
# This alone sees STUDENT_REPOS_TOKEN, and it runs nothing of a student's.
set -euo pipefail
export GIT_TERMINAL_PROMPT=0
# shellcheck disable=SC2016
credentials='!f() { echo username=grader; echo "password=$STUDENT_REPOS_TOKEN"; }; f'

mkdir -p submissions
touch repositories.txt
while read -r student repository _; do
  case $student in '' | '#'*) continue ;; esac
  if [[ $student == .* || $student == */* || -z $repository ]]; then
    echo "repositories.txt: write \`STUDENT_ID OWNER/REPOSITORY\`, not \`$student $repository\`." >&2
    exit 2
  elif [[ -e submissions/$student ]]; then
    echo "repositories.txt: $student is listed twice, or is in submissions/ already." >&2
    exit 2
  fi
  git -c credential.helper= -c "credential.$1.helper=$credentials" \
    clone --quiet --depth 1 -- "$1/${repository#"$1"/}" "submissions/$student" </dev/null ||
    echo "Could not fetch $repository, so $student will be listed as having no file." >&2
  mkdir -p "submissions/$student"
  rm -rf "submissions/$student/.git"
done < <(sed $'1s/^\xef\xbb\xbf//' repositories.txt | tr ',\r' ' \n' && echo)

# An archive keeps a link as a link, where uploading the folder would follow it.
tar -cf submissions.tar submissions
