# Grades a class on a computer that has Docker but no Linux. docs/systems.md has the commands.
FROM python:3.12-slim-bookworm

RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/*

# The checkout is only mounted, so that the bundled solutions stay out of the image.
RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir "/source[pdf]" matplotlib pandas scikit-learn scipy

# Where the kernel lacks Landlock, students' code runs as the user `nobody`, who cannot enter this folder.
RUN install -d -m 700 /private
WORKDIR /private/course
ENTRYPOINT ["grade"]
