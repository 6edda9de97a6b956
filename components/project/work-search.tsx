import { Search } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";

export function WorkSearch({
  on,
  known,
  onSearch,
}: {
  on: string | null;
  known: string[];
  onSearch(on: string | null): void;
}): ReactNode {
  const listId = useId();
  return (
    <form
      role="search"
      aria-label="In this project"
      className="flex gap-2"
      action={(form) => onSearch(String(form.get("on")).trim() || null)}
    >
      <Input
        key={on}
        name="on"
        defaultValue={on ?? ""}
        list={listId}
        autoComplete="off"
        aria-label="A file, commit or pull request"
        placeholder="A file, commit or pull request"
        className="w-60"
      />
      <datalist id={listId}>
        {known.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Button type="submit">
        <Search aria-hidden /> <span className="max-sm:sr-only">Find its sessions</span>
      </Button>
    </form>
  );
}
