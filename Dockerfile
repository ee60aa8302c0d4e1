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


FROM ${BASE}
ARG VERSION=3.0.0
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
