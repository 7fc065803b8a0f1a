import { PDFDocument } from "@cantoo/pdf-lib";
import { expect, test } from "vitest";
import { endOf, useService } from "../../support/api.ts";
import { upload } from "../../support/files.ts";
import { ADMIN_TOKEN, bearer, createTenant } from "../../support/tenants.ts";

const service = useService({ vars: { ADMIN_TOKEN } });

async function conversationWith(allowance) {
  const { admin, apiKey } = await createTenant(service, allowance);
  const conversation = await admin.create();
  const attach = (contents) =>
    upload(service, conversation, "file", contents, { headers: bearer(apiKey) });
  return { admin, conversation, attach };
}

test("files count as stored bytes, and removing one makes room", async () => {
  const { admin, conversation, attach } = await conversationWith({ userStoredBytes: 1e6 });
  const { id } = await (await attach(`text\n${`${"a".repeat(999)}\n`.repeat(600)}`)).json();
  expect((await (await attach("n\n1")).json()).error.code).toBe("storage_full");
  await admin.send("DELETE", `${conversation.path}/files/${id}`);
  expect((await attach("n\n1")).status).toBe(200);
});

test("a PDF that the budget could not pay for never reaches the model", async () => {
  const { conversation, attach } = await conversationWith({ monthlyBudgetUsd: 0.5 });
  const document = await PDFDocument.create();
  for (let page = 0; page < 50; page++) document.addPage();
  await attach(await document.save());
  expect(endOf(await conversation.ask("Read it")).error.code).toBe("budget_exhausted");
  expect(service.model.requests).toEqual([]);
});
