import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { simpleParser, type ParsedMail } from "mailparser";
import { SMTPServer } from "smtp-server";

/** An SMTP server on loopback that offers no TLS. With `refusing`, it answers 451. */
export async function startMailServer() {
  const inbox = {
    url: "",
    refusing: false,
    logins: 0,
    letters: [] as { to: string[]; mail: ParsedMail }[],
    close: () => server.close(() => {}),
  };
  const server = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    onAuth: (_auth, _session, done) => done(null, { user: ++inbox.logins }),
    onRcptTo: (_address, _session, done) =>
      done(inbox.refusing ? Object.assign(new Error("Later"), { responseCode: 451 }) : undefined),
    async onData(stream, { envelope }, done) {
      inbox.letters.push({ to: envelope.rcptTo.map(({ address }) => address), mail: await simpleParser(stream) });
      done();
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  inbox.url = `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}`;
  return inbox;
}
