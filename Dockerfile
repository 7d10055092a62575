# `minefield serve`, for hosting it yourself. docs/host-it-yourself.md says how to run it.
ARG BUILD_IMAGE=rust:1.95-bookworm
ARG RUN_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked -p minefield

FROM ${RUN_IMAGE}
COPY --from=build /source/target/release/minefield /usr/local/bin/minefield
# For --aws, and for the webhook.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
RUN useradd --uid 10001 --no-create-home minefield && install -d -o minefield /data
USER 10001
# This makes /data/minefield the default data folder, for `minefield admin` too.
ENV XDG_DATA_HOME=/data
VOLUME /data
EXPOSE 3000
# The image has no curl, but bash can ask.
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
  CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/3000 && printf 'GET /ping HTTP/1.0\\r\\n\\r\\n' >&3 && grep -q pong <&3"]
# With no shell around it, the server itself gets SIGTERM.
ENTRYPOINT ["minefield", "serve", "--host", "0.0.0.0"]
