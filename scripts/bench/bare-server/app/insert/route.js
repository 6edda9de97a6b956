import { database } from "../../../../../lib/store/database";

export async function POST(request) {
  const { key } = await request.json();
  await (await database()).branch.create({ data: { lineageId: "bare", key, seq: 1, state: "{}" } });
  return Response.json({ key });
}
