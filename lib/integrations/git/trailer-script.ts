import { CREDENTIAL_PREFIX } from "@/lib/auth/secrets";
import { PARENT_TRAILER, SESSION_TRAILER } from "@/lib/importers/git/trailers";
import { INTERPRET_TRAILERS, REPLAYING } from "./add-trailer";
import { FINISHED } from "./claude-subagent";

const ANY_CASE = SESSION_TRAILER.replace(/\w/g, (letter) => `[${letter.toUpperCase()}${letter.toLowerCase()}]`);

/**
 * The plain cases of `addTrailer`, without waiting for Node to start. `stemma_trailer` fails wherever there is more to
 * decide or to say, and leaves that to Stemma. An id of hexadecimal digits and dashes needs no check for secrets.
 */
export const TRAILER_IN_SHELL = `stemma_trailer() (
  dir=\${1%/*} id=$STEMMA_TRANSCRIPT_ID parent= words=
  [ "$GIT_EDITOR" = : ] && [ -f "$dir/HEAD" ] && [ ! -e "$dir/SQUASH_MSG" ] || exit 1
  for name in ${REPLAYING.join(" ")}; do [ ! -e "$dir/$name" ] || exit 0; done
  while read -r line; do
    case $line in *${ANY_CASE}* | *">8"*) exit 1 ;; ?*) words=1 ;; esac
  done <"$1"
  [ -n "$words" ] && [ -z "$line" ] || exit 1

  if [ -z "$id" ]; then
    case $STEMMA_TOKEN in *${CREDENTIAL_PREFIX}*) exit 1 ;; esac
    id=\${STEMMA_CLAUDE_SESSION_ID:-$CLAUDE_CODE_SESSION_ID}
    if [ -n "$id" ]; then
      [ -z "$CODEX_THREAD_ID" ] || exit 1
      for folder in "\${CLAUDE_CONFIG_DIR:-$HOME/.claude}"/projects/*/"$id"/subagents; do
        [ -d "$folder" ] || continue
        [ -z "$(grep -sLF '${FINISHED}' "$folder"/agent-*.meta.json "$folder"/*/*/agent-*.meta.json)" ] || exit 1
      done
    else
      id=$CODEX_THREAD_ID
      [ -n "$id" ] || exit 0
      [ "$CODEX_SESSION_ID" = "$id" ] || parent=$CODEX_SESSION_ID
    fi
  fi
  for name in "$id" "\${parent:-0}"; do
    case $name in -* | *[!0123456789abcdef-]*) exit 1 ;; esac
    [ "\${#name}" -le 64 ] || exit 1
  done
  exec git ${INTERPRET_TRAILERS.join(" ")} \\
    "--trailer=${SESSION_TRAILER}: $id" \${parent:+"--trailer=${PARENT_TRAILER}: $parent"} "$1"
)
`;
