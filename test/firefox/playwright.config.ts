import { defineConfig } from "@playwright/test";
import editor from "../../playwright.config.ts";

export default defineConfig({ ...editor, testDir: ".", webServer: { ...editor.webServer, cwd: "../.." } });
