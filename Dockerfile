FROM python:3.13-slim AS build
WORKDIR /source
RUN python -m venv /opt/upcard
COPY . .
RUN --mount=type=cache,target=/root/.cache/pip \
    /opt/upcard/bin/pip install --constraint constraints.txt .

FROM python:3.13-slim
# A new named volume takes its owner from /data in the image.
RUN useradd --uid 10001 --user-group --home-dir /data upcard \
    && install -d -o upcard -g upcard -m 0700 /data
COPY --from=build /opt/upcard /opt/upcard
# The solver compiles itself for the host's processor at first use, and keeps that in the cache.
ENV PATH=/opt/upcard/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    UPCARD_HOME=/data \
    XDG_CACHE_HOME=/data/cache
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8021
ENTRYPOINT ["upcard"]
CMD ["serve", "--host", "0.0.0.0"]
