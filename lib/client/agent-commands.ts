import type { AnswerTo } from "../contract/schema/command-answers";
import type { Command, CommandOf, CommandType } from "../contract/schema/commands";
import type { Authority, Commitment, Effect, Incarnation, Preference } from "../contract/schema/manifest";
import type { WriteOptions } from "./options";

/** A command's fields, without its `type`. */
export type CommandFields<T extends CommandType> = Omit<CommandOf<T>, "type">;

/** A method for each command, with the fields that the API gives it. */
export abstract class AgentCommands {
  /** Sends any command, and returns the whole answer. */
  abstract send<C extends Command>(command: C, options?: WriteOptions): Promise<AnswerTo<C["type"]>>;

  /** Makes a commitment, which this branch then owes. */
  async promise(fields: CommandFields<"commitment.create">, options?: WriteOptions): Promise<Commitment> {
    return (await this.send({ ...fields, type: "commitment.create" }, options)).commitment;
  }

  /** Records that a commitment was kept. */
  async discharge(fields: CommandFields<"commitment.discharge">, options?: WriteOptions): Promise<Commitment> {
    return (await this.send({ ...fields, type: "commitment.discharge" }, options)).commitment;
  }

  /** Records that a commitment will not be kept. */
  async violate(fields: CommandFields<"commitment.violate">, options?: WriteOptions): Promise<Commitment> {
    return (await this.send({ ...fields, type: "commitment.violate" }, options)).commitment;
  }

  /** Ends a commitment with its creditor's consent. It takes a reviewer. */
  async release(fields: CommandFields<"commitment.release">, options?: WriteOptions): Promise<Commitment> {
    return (await this.send({ ...fields, type: "commitment.release" }, options)).commitment;
  }

  /** Moves a commitment to this branch. It takes a reviewer. */
  async assign(fields: CommandFields<"commitment.assign">, options?: WriteOptions): Promise<Commitment> {
    return (await this.send({ ...fields, type: "commitment.assign" }, options)).commitment;
  }

  /** Asserts a preference. */
  async prefer(fields: CommandFields<"preference.assert">, options?: WriteOptions): Promise<Preference> {
    return (await this.send({ ...fields, type: "preference.assert" }, options)).preference;
  }

  /** Asks the gate. Act only on `proceed`, and then confirm. `effect()` does all three. */
  beginEffect(fields: CommandFields<"effect.begin">, options?: WriteOptions): Promise<AnswerTo<"effect.begin">> {
    return this.send({ ...fields, type: "effect.begin" }, options);
  }

  async confirmEffect(fields: CommandFields<"effect.confirm">, options?: WriteOptions): Promise<Effect> {
    return (await this.send({ ...fields, type: "effect.confirm" }, options)).effect;
  }

  /** Reports what the outside world says of an attempt. */
  async readBackEffect(fields: CommandFields<"effect.readback">, options?: WriteOptions): Promise<Effect> {
    return (await this.send({ ...fields, type: "effect.readback" }, options)).effect;
  }

  /** Notes what an attempt ended with in place of a receipt, such as an error. The act stays in doubt. */
  async doubtEffect(fields: CommandFields<"effect.doubt">, options?: WriteOptions): Promise<Effect> {
    return (await this.send({ ...fields, type: "effect.doubt" }, options)).effect;
  }

  /** Notes an act that has already happened, without passing the gate. */
  async recordEffect(fields: CommandFields<"effect.record">, options?: WriteOptions): Promise<Effect> {
    return (await this.send({ ...fields, type: "effect.record" }, options)).effect;
  }

  /** Takes back a receipt that was wrong: the act counts as absent, and its promise is owed again. It takes an admin. */
  async correctEffect(fields: CommandFields<"effect.correct">, options?: WriteOptions): Promise<Effect> {
    return (await this.send({ ...fields, type: "effect.correct" }, options)).effect;
  }

  async narrowAuthority(fields: CommandFields<"authority.narrow">, options?: WriteOptions): Promise<Authority> {
    return (await this.send({ ...fields, type: "authority.narrow" }, options)).authority;
  }

  async revokeAuthority(fields: CommandFields<"authority.revoke">, options?: WriteOptions): Promise<Authority> {
    return (await this.send({ ...fields, type: "authority.revoke" }, options)).authority;
  }

  /** It takes an admin. */
  async grantAuthority(fields: CommandFields<"authority.grant">, options?: WriteOptions): Promise<Authority> {
    return (await this.send({ ...fields, type: "authority.grant" }, options)).authority;
  }

  async rename(fields: CommandFields<"rename">, options?: WriteOptions): Promise<Incarnation> {
    return (await this.send({ ...fields, type: "rename" }, options)).incarnation;
  }

  /** Sets the runtime's own id for the conversation, once. */
  async bindTranscript(fields: CommandFields<"transcript.bind">, options?: WriteOptions): Promise<Incarnation> {
    return (await this.send({ ...fields, type: "transcript.bind" }, options)).incarnation;
  }

  async retire(fields: CommandFields<"retire">, options?: WriteOptions): Promise<Incarnation> {
    return (await this.send({ ...fields, type: "retire" }, options)).incarnation;
  }

  /** The text to put before a fresh system prompt. Stemma records that it was delivered. */
  async preamble(fields: CommandFields<"preamble.deliver"> = {}, options?: WriteOptions): Promise<string> {
    return (await this.send({ via: "sdk", ...fields, type: "preamble.deliver" }, options)).preamble;
  }

  /** A secret with which another process can act as this incarnation. It ends the one before. */
  async issueCredential(options?: WriteOptions): Promise<string> {
    return (await this.send({ type: "credential.issue" }, options)).token;
  }
}
