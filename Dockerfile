# Serves one public profile. docs/hosting.md says how to run it.
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /built

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 jobfit \
    && install --directory --owner jobfit /data
COPY --from=build /built/bin/jobfit /usr/local/bin/
USER jobfit
ENV JOBFIT_HOME=/data JOBFIT_MODEL_DIR=/data/model
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["jobfit", "publish", "--listen", "0.0.0.0:8080"]
CMD ["/profile.yaml"]
