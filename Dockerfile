FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/src/target \
    cargo install --locked --path . --root /out

FROM debian:bookworm-slim
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin runehold \
    && install -d -o runehold -g runehold /data
COPY --from=build /out/bin/runehold /usr/local/bin/runehold
USER 10001
WORKDIR /data
ENV RUNEHOLD_DATA=/data RUNEHOLD_PUBLIC=true
VOLUME /data
EXPOSE 4000 4080
HEALTHCHECK --interval=30s --timeout=10s --start-period=10s CMD ["runehold", "health"]
ENTRYPOINT ["runehold"]
