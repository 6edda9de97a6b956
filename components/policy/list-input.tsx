import { type ComponentProps, type ReactNode, useState } from "react";
import { Input } from "../ui/field";

type Props = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  values: string[] | undefined;
  onChange: (values: string[]) => void;
};

/** A list that is typed with commas. What was typed stays as it is until the focus leaves. */
export function ListInput({ values = [], onChange, ...input }: Props): ReactNode {
  const [typed, setTyped] = useState<string>();
  return (
    <Input
      {...input}
      value={typed ?? values.join(", ")}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(target.value.split(",").flatMap((value) => value.trim() || []));
      }}
    />
  );
}
