# For pre-commit.com's framework: copy to .pre-commit-config.yaml, and run `pre-commit install`. It needs tabard on the path.
# The framework sets unstaged changes aside first, but leaves untracked files where they are.
repos:
  - repo: local
    hooks:
      - id: tabard
        name: tabard
        language: system
        entry: tabard check --quiet
        # Deleting a file can break a reference too, so the whole project is checked every time.
        pass_filenames: false
        always_run: true
