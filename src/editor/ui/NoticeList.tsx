import { X } from "lucide-react";
import type { ReactElement } from "react";
import { dismiss, useNotices } from "../stores/notices.ts";
import { Button, IconButton } from "./Button.tsx";
import { ToneIcon } from "./ToneIcon.tsx";

export function NoticeList(): ReactElement {
  const notices = useNotices();
  return (
    <section className="notices vstack" aria-label="Notices" aria-live="polite">
      {notices.map(({ id, text, tone = "info", actions = [] }) => (
        <div
          key={id}
          className={`popup notice hstack tone-${tone}`}
          role={tone === "error" || tone === "warning" ? "alert" : "status"}
        >
          <ToneIcon tone={tone} />
          <div className="grow">
            {text}
            {actions.length > 0 && (
              <div className="hstack">
                {actions.map(({ label, stays, run }) => (
                  <Button
                    key={label}
                    onClick={() => {
                      if (!stays) dismiss(id);
                      run();
                    }}
                  >
                    {label}
                  </Button>
                ))}
              </div>
            )}
          </div>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </section>
  );
}
