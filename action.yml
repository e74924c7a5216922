name: codeattn
description: Finds changed Java methods without Javadoc, and suggests a comment for each.
branding: {icon: book-open, color: blue}
inputs:
  working-directory:
    description: The folder to check, such as the `path` that was given to actions/checkout.
    default: "."
  paths:
    description: Files or folders to keep to, one on each line.
    default: ""
  all-files:
    description: Check whole files, not only what the pull request or push changed.
    default: "false"
  fail-on-findings:
    description: Set to false to report without failing the job.
    default: "true"
  config:
    description: A settings file to use in place of the nearest .codeattn.toml.
    default: ""
  preset:
    description: Set to doclint to ask for all that `javadoc -Xdoclint:all` does.
    default: ""
  declarations:
    description: Which need a comment, with commas; of methods, types and fields.
    default: ""
  warn:
    description: Rules, or `drafts`, that are reported without failing the job; with commas.
    default: ""
  sarif-file:
    description: Where to write a SARIF report.
    default: ""
  patch-file:
    description: Where to write a patch of the confident fixes, for `git apply`.
    default: ""
  token:
    description: A token that may write to pull requests, for one-click review suggestions.
    default: ""
  llm-url:
    description: An OpenAI-compatible server to ask as well. Code is sent to it.
    default: ""
  llm-model:
    description: The name of that server's model.
    default: ""
  llm-key:
    description: That server's key, from a secret.
    default: ""
outputs:
  findings:
    description: The number of findings.
    value: ${{ steps.check.outputs.findings }}
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
      with:
        python-version: "3.12"
        update-environment: false
    # -I keeps Python from importing anything out of the repository being checked. This Python
    # finds its own library only in the hosted tool cache, so in a container it has to be told.
    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        echo "libraries=$LD_LIBRARY_PATH" >> "$GITHUB_OUTPUT"
        home="$RUNNER_TEMP/codeattn"
        [ -d "$home" ] || "$PYTHON" -I -m venv "$home"
        python="$home/bin/python"
        [ -e "$python" ] || python="$home/Scripts/python.exe"
        "$python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "python=$python" >> "$GITHUB_OUTPUT"
    - id: check
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ALL_FILES: ${{ inputs.all-files }}
        INPUT_FAIL_ON_FINDINGS: ${{ inputs.fail-on-findings }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_PRESET: ${{ inputs.preset }}
        INPUT_DECLARATIONS: ${{ inputs.declarations }}
        INPUT_WARN: ${{ inputs.warn }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_PATCH_FILE: ${{ inputs.patch-file }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_LLM_URL: ${{ inputs.llm-url }}
        INPUT_LLM_MODEL: ${{ inputs.llm-model }}
        INPUT_LLM_KEY: ${{ inputs.llm-key }}
      run: |
        "$PYTHON" -I -X utf8 -m codeattn_hook.action
