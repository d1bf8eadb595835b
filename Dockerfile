FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/pawl && /opt/pawl/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /opt/pawl /opt/pawl
RUN useradd --uid 10001 --home-dir /data --create-home pawl
ENV PATH=/opt/pawl/bin:$PATH PAWL_DATA_DIR=/data PAWL_LOG_FORMAT=json
USER pawl
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["pawl"]
CMD ["serve", "--host", "0.0.0.0"]
