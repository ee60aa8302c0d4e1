# Put this in .github/workflows/ of a PRIVATE repository that has event.toml at its top.
# docs/arena-league.md says what to set up, and why entrants must not be able to read this one.
name: League

on:
  schedule:
    # Every three hours. A run is billed in whole minutes, so at two each this is 480 a month.
    - cron: "17 */3 * * *"
  workflow_dispatch:

# Each run has its own machine, so the arena's lock cannot keep two apart. This does.
concurrency:
  group: league
  cancel-in-progress: false

jobs:
  update:
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - name: Refuse to run in public
        env:
          GH_TOKEN: ${{ github.token }}
        run: test "$(gh api "repos/$GITHUB_REPOSITORY" --jq .visibility)" = private
      - uses: actions/checkout@v7
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.ENTRIES_REPOSITORY }}
          token: ${{ secrets.ENTRIES_TOKEN }}
          path: submissions
          submodules: recursive
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install the arena and its sandbox
        env:
          CODE_BREAKER: ${{ vars.CODE_BREAKER }}
        run: |
          pip install "$CODE_BREAKER"
          sudo apt-get update
          sudo apt-get install --yes bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Fetch the private state
        id: state
        run: |
          branch=$(git ls-remote origin refs/heads/state)
          if [ -n "$branch" ]; then
            git fetch --depth 1 origin state
            git show FETCH_HEAD:results.tar.gz > "$RUNNER_TEMP/results.tar.gz"
            tar --extract --file "$RUNNER_TEMP/results.tar.gz"
          fi
      - name: Play what is new
        # A step that is stopped loses nothing: the state is kept, and the next run goes on.
        timeout-minutes: 300
        run: codebreaker arena update event.toml --out results
      - name: Keep the private state
        if: always() && steps.state.outcome == 'success' && hashFiles('results/**') != ''
        run: |
          tar --create --gzip --file "$RUNNER_TEMP/results.tar.gz" results
          file=$(git hash-object -w "$RUNNER_TEMP/results.tar.gz")
          tree=$(printf '100644 blob %s\tresults.tar.gz\n' "$file" | git mktree)
          commit=$(git -c user.name=League -c user.email=league@invalid commit-tree -m State "$tree")
          git push --force origin "$commit:refs/heads/state"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: results/public
      - id: deployment
        uses: actions/deploy-pages@v5
