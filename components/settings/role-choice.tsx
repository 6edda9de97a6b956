import type { ReactNode } from "react";
import { type Role, ROLES } from "@/lib/contract/caller";
import type { Fields } from "../access/action-form";
import { ROLE_MEANINGS } from "../access/roles";
import { ChoiceGroup, Radio } from "../ui/choice";
import { capitalise } from "../words";

/** What a `RoleChoice` among these fields was set to. */
export function chosenRole(fields: Fields): Role {
  const role = ROLES.find((one) => one === fields.role);
  if (!role) throw new Error("Choose a role.");
  return role;
}

export function RoleChoice({ initial }: { initial: Role }): ReactNode {
  return (
    <ChoiceGroup legend="Role">
      {ROLES.map((role) => (
        <Radio
          key={role}
          name="role"
          value={role}
          defaultChecked={role === initial}
          label={capitalise(role)}
          hint={ROLE_MEANINGS[role]}
        />
      ))}
    </ChoiceGroup>
  );
}
