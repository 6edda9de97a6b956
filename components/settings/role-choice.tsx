import type { ReactNode } from "react";
import { type Role, ROLES } from "@/lib/contract/caller";
import { ROLE_MEANINGS } from "../access/roles";
import { ChoiceGroup, Radio } from "../ui/choice";
import { capitalise } from "../words";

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
