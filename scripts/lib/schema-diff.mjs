// Compares migrations with the schema. It uses the WebAssembly schema engine, since the native one is a download.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PGlite } from "@electric-sql/pglite";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from "@prisma/driver-adapter-utils";
import * as engineModule from "@prisma/schema-engine-wasm/schema_engine_bg";

const glue = createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm/schema_engine_bg");
const wasm = new WebAssembly.Module(readFileSync(glue.replace(/\.js$/, ".wasm")));
const { exports } = new WebAssembly.Instance(wasm, { "./schema_engine_bg.js": engineModule });
engineModule.__wbg_set_wasm(exports);
exports.__wbindgen_start?.();

/** The SQL that takes a database made by `migrations` to `schema`; empty if they agree. */
export async function missingSql(dialect, migrations, schema) {
  const adapter = await SCRATCH_DATABASES[dialect]();
  try {
    for (const { sql } of migrations) await adapter.executeScript(sql);
    const connect = async () => adapter;
    const factory = {
      provider: adapter.provider,
      adapterName: adapter.adapterName,
      connect,
      connectToShadowDb: connect,
    };
    const engine = await engineModule.SchemaEngine.new(
      { datamodels: [["schema.prisma", schema]] },
      () => {},
      bindMigrationAwareSqlAdapterFactory(factory),
    );
    const files = [{ path: "schema.prisma", content: schema }];
    const current = await engine.introspect({
      schema: { files },
      baseDirectoryPath: ".",
      force: true,
      compositeTypeDepth: 0,
      namespaces: null,
    });
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatamodel", files: current.schema.files },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    if (exitCode === 0) return "";
    // SQLite orders text by its bytes, and range scans rely on PostgreSQL doing the same.
    return dialect === "postgresql" ? stdout.replaceAll(/("|DATA TYPE) TEXT\b/g, '$& COLLATE "C"') : stdout;
  } finally {
    await adapter.dispose();
  }
}

const SCRATCH_DATABASES = {
  sqlite: () => new PrismaBetterSqlite3({ url: ":memory:" }).connect(),
  postgresql: async () => embeddedPostgres(await PGlite.create()),
};

/** As much of a driver adapter as the engine needs to read PostgreSQL's catalogue. */
function embeddedPostgres(database) {
  return {
    provider: "postgres",
    adapterName: "pglite",
    executeScript: (sql) => database.exec(sql),
    executeRaw: async ({ sql, args }) => (await database.query(sql, args)).affectedRows,
    queryRaw: async ({ sql, args }) => {
      const { fields, rows } = await database.query(sql, args, { rowMode: "array" });
      const columnTypes = fields.map(({ dataTypeID }) => COLUMN_TYPES[dataTypeID] ?? ColumnTypeEnum.Text);
      return { columnNames: fields.map(({ name }) => name), columnTypes, rows };
    },
    getConnectionInfo: () => ({ schemaName: "public", supportsRelationJoins: true }),
    dispose: () => database.close(),
  };
}

/** By PostgreSQL's type id. */
const COLUMN_TYPES = {
  16: ColumnTypeEnum.Boolean,
  18: ColumnTypeEnum.Character,
  20: ColumnTypeEnum.Int64,
  21: ColumnTypeEnum.Int32,
  23: ColumnTypeEnum.Int32,
  26: ColumnTypeEnum.Int64,
  1003: ColumnTypeEnum.TextArray,
  1009: ColumnTypeEnum.TextArray,
};
