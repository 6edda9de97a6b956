# Starts Stemma for Claude Code: `run.sh mcp`, `run.sh hook`, or `run.sh call` for a hook on a tool call.

if [ "$1" != mcp ]; then
  # Claude Code complains of a hook that leaves its input unread.
  [ "$1" = call ] && [ "$CLAUDE_PLUGIN_OPTION_ENFORCE" != true ] && exec cat >/dev/null
  set -- hook claude-code --background
  [ "$CLAUDE_PLUGIN_OPTION_ENFORCE" = true ] && set -- "$@" --enforce
  [ -n "$CLAUDE_PLUGIN_OPTION_IDENTITY" ] && set -- "$@" "--identity=$CLAUDE_PLUGIN_OPTION_IDENTITY"
fi

# A plugin that was installed from a folder runs in that folder. A copy in Claude Code's cache has no Stemma beside it.
beside="${0%/*}/../dist/cli/stemma.js"
[ -f "$beside" ] && exec node "$beside" "$@"
command -v stemma >/dev/null && exec stemma "$@"
echo "Stemma's plugin cannot find the stemma command. Run 'npm run build' in Stemma's folder, or put stemma on the PATH." >&2
exit 1
