# A server, and two bots that join it over the socket. docs/docker.md explains it.
name: upcard

x-upcard: &upcard
  build: .
  init: true
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-bot: &bot
  <<: *upcard
  depends_on:
    server:
      condition: service_healthy

services:
  server:
    <<: *upcard
    command: ["serve", "--host", "0.0.0.0"]
    ports: ["${UPCARD_BIND:-127.0.0.1}:${UPCARD_PORT:-8021}:8021"]
    volumes: ["data:/data"]
    stop_grace_period: 15s
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - >-
          import http.client;
          server = http.client.HTTPConnection('127.0.0.1', 8021);
          server.request('GET', '/healthz');
          assert server.getresponse().status == 200
      interval: 10s
      timeout: 5s
      start_period: 120s

  # A bot's volume keeps its token, without which it could not use its name again.
  robin:
    <<: *bot
    command: ["bot", "ws://server:8021", "--name", "robin", "--table", "classic"]
    volumes: ["robin:/data"]

  wren:
    <<: *bot
    command: ["bot", "ws://server:8021", "--name", "wren", "--table", "spanish"]
    volumes: ["wren:/data"]

volumes:
  data:
  robin:
  wren:
