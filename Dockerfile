# Untested: this image has never been built.
#
#   docker build -t xiangqibot .
#   docker run -e DISCORD_TOKEN -v xiangqibot:/data xiangqibot

FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY . .
RUN go build -trimpath -ldflags '-s -w' -o /xiangqibot ./cmd/bot

FROM debian:bookworm-slim
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /xiangqibot /usr/bin/xiangqibot
RUN install -d -o nobody /data
USER nobody
WORKDIR /data
VOLUME /data
ENTRYPOINT ["xiangqibot"]
CMD ["serve"]
