"use client";

import { Terminal } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../ui/button";
import { CodeBlock } from "../../ui/code-block";
import { Dialog } from "../../ui/dialog";
import { asCurl } from "./calls";
import type { FormState } from "./use-operation-form";

function Curl({ form }: { form: FormState }): ReactNode {
  return <CodeBlock label="the command" code={asCurl(form.call(), window.location.origin)} />;
}

export function CurlButton({ form }: { form: FormState }): ReactNode {
  return (
    <Dialog
      wide
      title="The same request as curl"
      description="It is what the form would send now. Set STEMMA_TOKEN to a token from Settings."
      trigger={
        <Button size="sm">
          <Terminal aria-hidden />
          Show as curl
        </Button>
      }
    >
      <Curl form={form} />
    </Dialog>
  );
}
