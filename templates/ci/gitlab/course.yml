# Tests the exercises on every push. A new pipeline with the input `exercises` grades the class, with the hidden checks.
# Keep this project private: it holds the solutions, and its pipelines hold the grades.
spec:
  inputs:  # and not a pipeline variable, which a new project on GitLab.com refuses
    exercises:
      default: ""
      description: The exercises to grade, with commas between them
      regex: '^[^"$\\]*$'
---
variables:
  EXERCISES: "$[[ inputs.exercises ]]"

default:
  image: python:3.12

verify:
  timeout: 30m
  script:
    - python -m pip install -r .grader/requirements.txt
    - grade verify

# The only job with a secret: give STUDENT_REPOS_TOKEN this environment's scope. It runs no student code.
fetch:
  rules:
    - if: $EXERCISES
  environment:
    name: student-repositories
    action: prepare
  script:
    - bash .grader/fetch.sh "$CI_SERVER_URL"
  artifacts:
    paths: [submissions.tar]

grade:
  needs: [verify, fetch]
  rules:
    - if: $EXERCISES
  timeout: 2h
  script:
    - unset STUDENT_REPOS_TOKEN
    - chmod 700 .
    - python -m pip install -r .grader/requirements.txt
    - tar -xf submissions.tar
    - grade batch --out grades -- "$EXERCISES" submissions
    - grade ci summary grades > grades/summary.md
  artifacts:
    when: always
    paths: [grades]
