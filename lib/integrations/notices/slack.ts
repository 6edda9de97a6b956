import { postJson, type Send } from "./channel";
import { wordingOf } from "./wording";

/** These three are all that Slack takes for the start of a link or a mention. */
const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const plain = (text: string): object => ({ type: "plain_text", text, emoji: false });

/** Posts to an incoming webhook. What agents and people wrote goes only into plain text, so it can summon nobody. */
export function toSlack({ url }: { url: string }): Send {
  return (message) => {
    const { heading, lines, url: page } = wordingOf(message);
    const blocks = [
      { type: "header", text: plain(heading) },
      { type: "section", text: plain(lines.join("\n")) },
      { type: "section", text: { type: "mrkdwn", verbatim: true, text: `<${escaped(page)}|Open in Stemma>` } },
    ];
    return postJson(url, JSON.stringify({ text: escaped(heading), mrkdwn: false, unfurl_links: false, blocks }));
  };
}
