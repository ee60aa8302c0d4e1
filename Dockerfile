# A plain build gives the game's server, and `--target arena` gives a league's desk.
ARG BASE=python:3.11-slim

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
WORKDIR /source

# The dependencies come first, so that a change to the code does not install them again.
COPY pyproject.toml constraints.txt ./
RUN python -m venv --without-pip /opt/code-breaker \
    && python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" > requirements.txt \
    && pip --python /opt/code-breaker/bin/python install --only-binary :all: -c constraints.txt -r requirements.txt

COPY . .
RUN pip --python /opt/code-breaker/bin/python install --no-deps . \
    && install -m 644 deploy/healthcheck.py deploy/entrypoint.sh /opt/code-breaker/


FROM ${BASE} AS game
ARG VERSION=4.0.0
ARG REVISION
ARG SOURCE
LABEL org.opencontainers.image.title="Code Breaker" \
      org.opencontainers.image.description="Mastermind as a service: a stateless JSON API, a page and a solver." \
      org.opencontainers.image.version=$VERSION \
      org.opencontainers.image.revision=$REVISION \
      org.opencontainers.image.source=$SOURCE
ENV PATH=/opt/code-breaker/bin:$PATH \
    NUMBA_CACHE_DIR=/opt/code-breaker/kernels \
    CODEBREAKER_HOST=0.0.0.0
COPY --from=build /opt/code-breaker /opt/code-breaker

# Nothing can be cached once the root is read-only, so the solver is compiled now. The import also
# gives bytecode to the parts of the standard library that the base image ships without it.
# A builder may lack a level of processor, as an emulator can, so those that it has are listed for
# entrypoint.sh to choose from.
RUN for level in x86-64-v3 x86-64-v2; do \
        CPU_LEVELS=$level sh /opt/code-breaker/entrypoint.sh python -c \
            "import codebreaker_api.server; from codebreaker_engine.solver import warm_up; warm_up()" \
            || exit; \
        CPU_LEVELS=$level sh /opt/code-breaker/entrypoint.sh printenv NUMBA_CPU_NAME \
            >> /opt/code-breaker/levels || echo "This builder has no $level, so the image has none."; \
    done \
    && chmod -R a+rX "$NUMBA_CACHE_DIR" /opt/code-breaker/levels

USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-I", "-S", "/opt/code-breaker/healthcheck.py"]
ENTRYPOINT ["sh", "/opt/code-breaker/entrypoint.sh"]
CMD ["codebreaker", "serve"]


FROM game AS arena
LABEL org.opencontainers.image.title="Code Breaker arena" \
      org.opencontainers.image.description="A Mastermind league for bots, with a sandbox and compilers."
USER 0:0
COPY pyproject.toml constraints.txt /opt/code-breaker/
RUN python -c "import tomllib; print(*tomllib.load(open('/opt/code-breaker/pyproject.toml', 'rb'))['project']['optional-dependencies']['models'], sep='\n')" > /opt/code-breaker/models.txt \
    && pip --python /opt/code-breaker/bin/python install --no-cache-dir --root-user-action ignore \
        --only-binary :all: -c /opt/code-breaker/constraints.txt -r /opt/code-breaker/models.txt
# Java's package needs the folder for manuals, which a slim image lacks. tini reaps the processes
# that outlive their parents, and nano is for editing the event's file.
RUN mkdir -p /usr/share/man/man1 \
    && apt-get update \
    && apt-get install --yes --no-install-recommends \
        bubblewrap libseccomp2 g++ make default-jdk-headless nodejs nano tini \
    && rm -r /var/lib/apt/lists/* \
    && install -d -o 10001 -g 10001 /league
COPY deploy/league/start.py /opt/code-breaker/league/
COPY examples/contests/league /opt/code-breaker/league/example
RUN chmod -R a+rX /opt/code-breaker/league

USER 10001:10001
ENV CODEBREAKER_PORT=8100
WORKDIR /league
VOLUME /league
EXPOSE 8100
ENTRYPOINT ["tini", "--", "sh", "/opt/code-breaker/entrypoint.sh"]
CMD ["python", "-I", "/opt/code-breaker/league/start.py"]


FROM game
