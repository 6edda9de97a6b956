import { Webhook } from "standardwebhooks";
import { postJson, type Send } from "./channel";

/** Signs and posts as Standard Webhooks says. */
export function toWebhook({ url, secrets }: { url: string; secrets: string[] }): Send {
  return (message, noticeId) => {
    const [id, body, now] = [`msg_${noticeId}`, JSON.stringify(message), new Date()];
    return postJson(url, body, {
      "webhook-id": id,
      "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
      "webhook-signature": secrets.map((secret) => new Webhook(secret).sign(id, now, body)).join(" "),
    });
  };
}
