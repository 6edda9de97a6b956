import type { ReactNode } from "react";
import { Card } from "../ui/card";
import { Logo } from "../ui/logo";

type Props = { title: string; description?: ReactNode; children: ReactNode };

/** The frame of the pages that need no sign-in. */
export function Entrance({ title, description, children }: Props): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh w-full max-w-104 flex-col items-center gap-6 px-4 pt-[12vh] pb-8">
      <Logo />
      <Card className="flex w-full flex-col gap-5 p-6 sm:p-8">
        <div>
          <h1 className="font-serif text-2xl tracking-tight">{title}</h1>
          {description && <p className="mt-1 wrap-anywhere text-muted">{description}</p>}
        </div>
        {children}
      </Card>
    </main>
  );
}
