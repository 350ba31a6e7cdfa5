# Add to .gitlab-ci.yml. It expects the package from `cpack` at tools/tabard.deb.
content:
  image: debian:12
  before_script:
    - apt-get update && apt-get install -y ./tools/tabard.deb
  script:
    - tabard check --format gitlab --output code-quality.json --fail-on never
    - tabard check --format junit --output junit.xml --fail-on error || true
    - tabard check
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
      junit: junit.xml
