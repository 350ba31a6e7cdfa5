# Add to .gitlab-ci.yml. It expects the download for Linux at tools/tabard.tar.gz.
content:
  image: debian:stable-slim
  variables:
    GIT_SUBMODULE_STRATEGY: recursive
  before_script:
    - tar -xzf tools/tabard.tar.gz -C /usr/local --strip-components=1
  script: # No glob enters a hidden folder, so the reports are never taken for content.
    - tabard check --format gitlab --output .tabard/code-quality.json --fail-on never
    - tabard check --format junit --output .tabard/junit.xml --fail-on error || true
    - tabard check
  artifacts:
    when: always
    reports:
      codequality: .tabard/code-quality.json
      junit: .tabard/junit.xml
