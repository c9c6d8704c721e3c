# A Qdrant server for jobfit, reachable from this machine only. See docs/qdrant.md.
#   docker compose up -d
#   export QDRANT_URL=http://localhost:6333
services:
  qdrant:
    image: qdrant/qdrant:v1.18.3
    restart: unless-stopped
    ports:
      - "127.0.0.1:6333:6333" # REST and the dashboard
      - "127.0.0.1:6334:6334" # gRPC, which jobfit uses
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
      # Otherwise any web page that you visit could read the resumes.
      QDRANT__SERVICE__ENABLE_CORS: "false"
    volumes:
      - qdrant:/qdrant/storage

volumes:
  qdrant:
