# A tag such as v4.0.0 publishes ghcr.io/OWNER/REPOSITORY, and the same name with -arena.
name: Images

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: The tag is the project's version
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" pyproject.toml
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Play against both images
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          pip install --constraint constraints.txt httpx pyyaml
          python -m scripts.check_image --engine docker

  publish:
    needs: [tests, check]
    runs-on: ubuntu-24.04
    # The image for Arm is built under emulation, and compiling the solver there is slow.
    timeout-minutes: 180
    permissions:
      contents: read
      packages: write
    strategy:
      matrix:
        include:
          - { target: game, suffix: "" }
          - { target: arena, suffix: -arena }
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: docker/setup-qemu-action@v4
      - uses: docker/setup-buildx-action@v4
      - uses: docker/login-action@v4
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ secrets.GITHUB_TOKEN }}
      - id: names
        uses: docker/metadata-action@v6
        with:
          images: ghcr.io/${{ github.repository }}${{ matrix.suffix }}
          tags: |
            type=semver,pattern={{version}}
            type=semver,pattern={{major}}
      - uses: docker/build-push-action@v7
        with:
          context: .
          target: ${{ matrix.target }}
          platforms: linux/amd64,linux/arm64
          push: true
          tags: ${{ steps.names.outputs.tags }}
          build-args: |
            REVISION=${{ github.sha }}
            SOURCE=${{ github.server_url }}/${{ github.repository }}
