import type { Role } from "@/lib/contract/caller";
import type { Page } from "@/lib/api/schemas/lineage";
import type { Invitation } from "@/lib/api/schemas/people";
import { database } from "../database";
import { findPage, type PageRequest } from "../lists/keyset";

const omit = { hash: true } as const;
const typed = (row: Omit<Invitation, "role"> & { role: string }): Invitation => ({ ...row, role: row.role as Role });

/** An address has one invitation, so a new one ends the one before. */
export async function putInvitation(invitation: Invitation, hash: string): Promise<void> {
  const row = { ...invitation, hash };
  await (await database()).invitation.upsert({ where: { email: row.email }, create: row, update: row });
}

export async function findOpenInvitation(by: { hash: string } | { email: string }): Promise<Invitation | null> {
  const where = { ...by, expiresAt: { gt: new Date().toISOString() } };
  const row = await (await database()).invitation.findUnique({ where, omit });
  return row && typed(row);
}

export async function pageOfInvitations(request: PageRequest): Promise<Page<Invitation>> {
  const db = await database();
  return findPage(
    request,
    { email: "text" },
    ({ after, ...page }) => db.invitation.findMany({ ...page, where: after, omit }),
    typed,
  );
}

export async function deleteInvitation(where: { id: string } | { email: string }): Promise<boolean> {
  return (await (await database()).invitation.deleteMany({ where })).count > 0;
}
