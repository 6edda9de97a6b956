import { randomUUID } from "node:crypto";
import { prismaAdapter } from "better-auth/adapters/prisma";
import type { Role } from "@/lib/contract/caller";
import type { Page } from "@/lib/api/schemas/lineage";
import type { Person } from "@/lib/api/schemas/people";
import { type Database, database, dialect } from "../database";
import { findPage, type PageRequest } from "../lists/keyset";

/** What better-auth calls a password's provider. */
const PASSWORD = "credential";

type UserRow = Omit<Person, "role" | "createdAt"> & { role: string; createdAt: Date };

function personOf({ id, name, email, role, createdAt }: UserRow): Person {
  return { id, name, email, role: role as Role, createdAt: createdAt.toISOString() };
}

export function accountsAdapter(db: Database): ReturnType<typeof prismaAdapter> {
  return prismaAdapter(db, { provider: dialect() });
}

export async function findPerson(where: { id: string } | { email: string }): Promise<Person | null> {
  const row = await (await database()).user.findUnique({ where });
  return row && personOf(row);
}

export async function anyoneHasAccount(): Promise<boolean> {
  return (await (await database()).user.findFirst({ select: { id: true } })) !== null;
}

export async function hasPassword(userId: string): Promise<boolean> {
  return (await (await database()).account.count({ where: { userId, providerId: PASSWORD } })) > 0;
}

export async function pageOfPeople(request: PageRequest): Promise<Page<Person>> {
  const db = await database();
  return findPage(
    request,
    { email: "text" },
    ({ after, ...page }) => db.user.findMany({ ...page, where: after }),
    personOf,
  );
}

export async function updateRole(id: string, role: Role): Promise<void> {
  await (await database()).user.updateMany({ where: { id }, data: { role, updatedAt: new Date() } });
}

/** Their sign-ins go with them, and so does any link that would let them back in. */
export async function deletePerson({ id, email }: Person): Promise<void> {
  const db = await database();
  await db.$transaction(async (tx) => {
    await tx.invitation.deleteMany({ where: { email } });
    await tx.user.deleteMany({ where: { id } });
  });
}

/**
 * Spends an invitation on a new account, or on a new password for the account that its address already has.
 * False if it has been spent.
 */
export async function redeemInvitation(
  { id, email, role }: { id: string; email: string; role: Role },
  name: string,
  password: string,
): Promise<boolean> {
  const now = new Date();
  const times = { createdAt: now, updatedAt: now };
  const db = await database();
  return db.$transaction(async (tx) => {
    const spent = await tx.invitation.deleteMany({ where: { id } });
    if (spent.count === 0) return false;
    const { id: userId } = await tx.user.upsert({
      where: { email },
      create: { id: randomUUID(), name, email, emailVerified: true, role, ...times },
      update: { name, updatedAt: now },
    });
    await tx.session.deleteMany({ where: { userId } });
    await tx.account.deleteMany({ where: { userId, providerId: PASSWORD } });
    await tx.account.create({
      data: { id: randomUUID(), providerId: PASSWORD, accountId: userId, userId, password, ...times },
    });
    return true;
  });
}

export async function peopleWithRoles(roles: readonly Role[], most: number): Promise<Pick<Person, "id" | "name">[]> {
  const { user } = await database();
  return user.findMany({
    where: { role: { in: [...roles] } },
    select: { id: true, name: true },
    orderBy: { name: "asc" },
    take: most,
  });
}
