import { defineConfig } from "@playwright/test";
import editor, { webServer } from "../../playwright.config.ts";

export default defineConfig({ ...editor, testDir: ".", webServer: { ...webServer, cwd: "../.." } });
