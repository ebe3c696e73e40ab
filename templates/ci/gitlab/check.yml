# Runs the public checks on every exercise that has a file in this repository.
check:
  image: python:3.12
  timeout: 15m
  script:
    - python -m pip install -r .grader/requirements.txt
    - grade ci check --out reports
  artifacts:
    when: always
    paths: [reports]
    reports:
      junit: reports/*.xml
