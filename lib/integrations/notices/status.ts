import type { NoticesStatus, WebhookStatus } from "@/lib/api/schemas/connect";
import { type ChannelName, CHANNELS, noticeSettings } from "@/lib/notice-settings";
import { outboxState } from "@/lib/store/notices/outbox";

/** It leaves out the address, which often holds a secret. */
export async function channelStatus(channel: ChannelName): Promise<WebhookStatus> {
  return { configured: noticeSettings()[channel] !== undefined, ...(await outboxState(channel)) };
}

export async function noticesStatus(): Promise<NoticesStatus> {
  const settings = noticeSettings();
  const channels = CHANNELS.map(async (channel) => ({
    channel,
    events: settings[channel]?.types ?? [],
    ...(await channelStatus(channel)),
  }));
  return { channels: await Promise.all(channels), smtp: settings.smtp !== undefined };
}
