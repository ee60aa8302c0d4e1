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
    && install -m 644 deploy/healthcheck.py /opt/code-breaker/


FROM ${BASE}
ENV PATH=/opt/code-breaker/bin:$PATH \
    NUMBA_CACHE_DIR=/opt/code-breaker/kernels \
    CODEBREAKER_HOST=0.0.0.0
COPY --from=build /opt/code-breaker /opt/code-breaker

# Nothing can be cached once the root is read-only. So compile the solver now, and with the
# import, the parts of the standard library that the base image ships without bytecode.
RUN python -c "import codebreaker_api.server; from codebreaker_engine.solver import warm_up; warm_up()" \
    && chmod -R a+rX "$NUMBA_CACHE_DIR"

USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-I", "-S", "/opt/code-breaker/healthcheck.py"]
CMD ["codebreaker", "serve"]
