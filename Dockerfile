FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && rm -r /src \
    && useradd --system --uid 10001 unscathed \
    && install -d -o unscathed -m 700 /data

USER 10001
WORKDIR /data
ENV DATABASE_PATH=/data/unscathed.db
VOLUME /data
ENTRYPOINT ["unscathed"]
