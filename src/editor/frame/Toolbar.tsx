import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { download, fileNameFor, fileOf } from "../files/export.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useDocument } from "../stores/document.ts";
import { Button } from "../ui/Button.tsx";

export function Toolbar(): ReactElement {
  const { document, opening } = useDocument();
  const checking = useAnalysis((analysis) => analysis.checking);
  return (
    <header className="toolbar hstack" data-checking={checking} data-opening={opening}>
      <h1 className="grow">Cuewire</h1>
      <Button icon={Download} onClick={() => download(fileOf(document), fileNameFor(document))}>
        Export
      </Button>
    </header>
  );
}
