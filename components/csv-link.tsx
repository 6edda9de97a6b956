import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button-style";

/** Saves a whole list, as it is filtered, for a spreadsheet. */
export function CsvLink({
  href,
  size,
  children = "CSV",
}: {
  href: string;
  size?: "sm";
  children?: ReactNode;
}): ReactNode {
  return (
    <a download href={href} className={buttonClass({ size })}>
      <Download aria-hidden /> {children}
    </a>
  );
}
