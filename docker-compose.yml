# docker compose up -d                                        telnet on 4000, the page on 4080
# DOMAIN=play.example.org docker compose --profile https up -d    also HTTPS, through Caddy
#
# docs/hosting.md explains both.
name: runehold

services:
  runehold:
    build: .
    image: runehold
    restart: unless-stopped
    ports:
      - "4000:4000"
      # With HTTPS, set WEB_INTERFACE=127.0.0.1 to take the plain page off the network.
      - "${WEB_INTERFACE:-0.0.0.0}:4080:4080"
    environment:
      RUNEHOLD_DUNGEON: ${RUNEHOLD_DUNGEON:-}
      RUNEHOLD_ACCESS_PASSWORD: ${RUNEHOLD_ACCESS_PASSWORD:-}
      # A container cannot see the address that players use, so invitations need to be told it.
      RUNEHOLD_ACCESS_WEB_URL: ${RUNEHOLD_ACCESS_WEB_URL:-${DOMAIN:+https://$DOMAIN}}
      RUNEHOLD_NETWORK_TRUSTED_PROXIES: &caddy-address 172.29.40.2
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD", "runehold", "health"]
      interval: 30s
      timeout: 10s
      start_period: 10s
    stop_grace_period: 30s
    ulimits:
      nofile: 32768
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    depends_on:
      runehold:
        condition: service_healthy
    ports:
      - "80:80"
      - "443:443"
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      UPSTREAM: runehold:4080
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        ipv4_address: *caddy-address

networks:
  default:
    ipam:
      config:
        # Caddy's address lies outside the range that other containers are given.
        - subnet: 172.29.40.0/24
          ip_range: 172.29.40.128/25
          gateway: 172.29.40.1

volumes:
  data:
  certificates:
