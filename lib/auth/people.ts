import type { Role, StaffCaller } from "@/lib/contract/caller";
import { Refusal } from "@/lib/contract/refusal";
import type { Page } from "@/lib/api/schemas/lineage";
import type { Person } from "@/lib/api/schemas/people";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { deletePerson, findPerson, hasPassword, pageOfPeople, updateRole } from "@/lib/store/people/accounts";
import { requireStoreAdmin } from "./admission";

export async function listPeople(caller: StaffCaller, query: PageRequest): Promise<Page<Person>> {
  requireStoreAdmin(caller, "list people");
  return pageOfPeople(query);
}

export async function requirePerson(id: string): Promise<Person> {
  const person = await findPerson({ id });
  if (!person) throw new Refusal("not-found", "No person has that id. GET /people lists them.");
  return person;
}

/** The caller's own account, if they are a person. */
export async function accountOf({ actor }: StaffCaller): Promise<(Person & { hasPassword: boolean }) | null> {
  const person = actor.kind === "person" ? await findPerson({ id: actor.id }) : null;
  return person && { ...person, hasPassword: await hasPassword(person.id) };
}

export async function changeRole(caller: StaffCaller, id: string, role: Role): Promise<Person> {
  requireStoreAdmin(caller, "change roles");
  const person = await requireAnother(caller, id, "change your own role");
  await updateRole(id, role);
  return { ...person, role };
}

export async function removePerson(caller: StaffCaller, id: string): Promise<void> {
  requireStoreAdmin(caller, "remove people");
  await deletePerson(await requireAnother(caller, id, "remove yourself"));
}

/** Keeps an admin from locking themselves out. */
async function requireAnother(caller: StaffCaller, id: string, deed: string): Promise<Person> {
  if (caller.actor.id === id) throw new Refusal("forbidden", `You may not ${deed}. Ask another admin.`);
  return requirePerson(id);
}
