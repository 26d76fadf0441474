# shellcheck shell=bash
# A throwaway PostgreSQL cluster on loopback, for .ci/run.

postgres_home=
postgres_port=

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# PostgreSQL refuses to run as root.
as_cluster_owner() { if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi; }

postgres_tool() { find /usr/lib/postgresql -path "*/bin/$1" 2>/dev/null | sort -V | tail -n 1; }

install_postgres() {
  [ -z "$(postgres_tool initdb)" ] || return 0
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends postgresql
}

# Most connections serve one short test, so each statement is planned once and not six times.
start_postgres() {
  postgres_home=$(mktemp -d -p /tmp)
  [ "$(id -u)" != 0 ] || chown postgres "$postgres_home"
  as_cluster_owner "$(postgres_tool initdb)" -D "$postgres_home/data" -U postgres -A trust -E UTF8 --no-locale --no-sync >/dev/null
  for postgres_port in $(seq 25432 25441); do
    if as_cluster_owner "$(postgres_tool pg_ctl)" -D "$postgres_home/data" -l "$postgres_home/log" -s -w start \
      -o "-p $postgres_port -h 127.0.0.1 -k $postgres_home -c fsync=off -c full_page_writes=off -c wal_level=minimal -c max_wal_senders=0 -c autovacuum=off -c jit=off -c max_connections=400 -c shared_buffers=32MB -c plan_cache_mode=force_generic_plan"; then
      return
    fi
  done
  cat "$postgres_home/log"
  return 1
}

stop_postgres() {
  [ -n "$postgres_home" ] || return 0
  as_cluster_owner "$(postgres_tool pg_ctl)" -D "$postgres_home/data" -s -m immediate stop || true
  rm -rf "$postgres_home"
}

# new_postgres_database NAME: creates it, and prints its URL.
new_postgres_database() {
  "$(postgres_tool createdb)" -h 127.0.0.1 -p "$postgres_port" -U postgres "$1"
  # Without sslmode, each connection would first start a server process only to be refused TLS.
  echo "postgres://postgres@127.0.0.1:$postgres_port/$1?sslmode=disable"
}
