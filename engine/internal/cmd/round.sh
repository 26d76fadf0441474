#!/usr/bin/env bash
# One round of self-play and training. The new network is kept only if it beats the old.
set -euo pipefail

if [ $# -ne 3 ]; then
  echo "usage: $0 MASTERS.tsv.gz FOLDER POSITIONS" >&2
  exit 1
fi
mkdir -p "$2"
masters=$(realpath "$1")
folder=$(realpath "$2")
readonly masters folder positions=$3
cd "$(dirname "$0")"
network=$(realpath ../nnue/network.bin)
readonly network

go build -o "$folder/" ./selfplay ./train ./match
go build -o "$folder/old" ./uci
if [ ! -f "$folder/imitation.net" ]; then
  "$folder/selfplay" -masters "$masters" -imitate -positions "${IMITATED:-6000000}" -o "$folder/imitation.samples"
  "$folder/train" -result 0 -hindsight 0 -passes 4 -rate 0.003 -decay 0.03 -o "$folder/imitation.net" "$folder/imitation.samples"
  rm "$folder/imitation.samples"
fi
"$folder/selfplay" -masters "$masters" -positions "$positions" -o "$folder/games-$(date +%s).samples"
"$folder/train" -from "$folder/imitation.net" -o "$folder/new.net" "$folder"/games-*.samples

printf '{"Replace": {"%s": "%s"}}\n' "$network" "$folder/new.net" >"$folder/overlay.json"
go build -overlay "$folder/overlay.json" -o "$folder/new" ./uci
result=$(cd "$folder" && ./match -a ./new -b ./old -games "${GAMES:-4000}" -sprt 0,15)
echo "$result"
if [[ $result == *passed ]]; then
  cp "$folder/new.net" "$network"
  echo "Kept the new network."
else
  echo "Kept the old network; the new one is $folder/new.net."
fi
