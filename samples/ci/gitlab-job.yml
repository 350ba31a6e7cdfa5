# Add to .gitlab-ci.yml. It expects the download for Linux at tools/tabard.tar.gz.
content:
  image: debian:stable-slim
  variables:
    GIT_SUBMODULE_STRATEGY: recursive
  before_script:
    - tar -xzf tools/tabard.tar.gz -C /usr/local --strip-components=1
  script:
    - tabard check --format gitlab --output code-quality.json --fail-on never
    - tabard check --format junit --output junit.xml --fail-on error || true
    - tabard check
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
      junit: junit.xml
