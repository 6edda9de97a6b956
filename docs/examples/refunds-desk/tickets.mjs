// One conversation each. `about` is for whoever reads the output.
const CASES = [
  { about: "a refund", order: "1001", euros: "24.00" },
  { about: "a question", order: "1002", question: true },
  { about: "a broken mug", order: "1003", broken: "mug" },
  { about: "a call, and a refund or a kettle", order: "1004", wantsCall: true, euros: "40.00", broken: "kettle" },
  { about: "a small refund", order: "1005", euros: "9.90" },
  { about: "a refund", order: "1006", euros: "59.00" },
  { about: "a refund or a lamp", order: "1007", euros: "85.00", broken: "lamp" },
  { about: "a small refund, by chat", order: "1008", euros: "12.50" },
  { about: "the same order, by email", order: "1008", euros: "12.50" },
  { about: "a call and a refund", order: "1010", wantsCall: true, euros: "129.00" },
  { about: "a question", order: "1011", question: true },
  { about: "the last teapot", order: "1012", lastInStock: "teapot" },
  { about: "the same teapot", order: "1013", lastInStock: "teapot" },
  { about: "a refund", order: "1014", euros: "19.99" },
  { about: "a refund, and email or phone", order: "1015", euros: "32.00", unsureHowToReach: true },
  { about: "a small refund, replayed", order: "1016", euros: "7.00", replayed: true },
  { about: "a broken vase", order: "1017", broken: "vase" },
  { about: "a refund", order: "1018", euros: "74.50" },
  { about: "a call", order: "1019", wantsCall: true },
  { about: "a small refund", order: "1020", euros: "4.95" },
  { about: "a refund or a toaster", order: "1021", euros: "49.00", broken: "toaster" },
  { about: "a question", order: "1022", question: true },
  { about: "a large refund", order: "1023", euros: "210.00" },
  { about: "a broken clock", order: "1024", broken: "clock" },
  { about: "a refund far over the limit", order: "1025", euros: "9000.00" },
];

const ITEMS = ["kettle", "lamp", "toaster", "clock", "vase", "mirror", "blender", "radio", "rug"];
const LARGE = ["240.00", "180.00", "310.50", "155.00", "199.99", "420.00", "175.25", "225.00"];

/** Each of these needs a person, but for the first of two who want one thing. That makes 39 reviews. */
const BUSY_DAY = [
  ...Array.from({ length: 10 }, () => ({ about: "a call", wantsCall: true })),
  ...ITEMS.map((broken, n) => ({ about: `a refund or a ${broken}`, euros: `${30 + 7 * n}.00`, broken })),
  ...Array.from({ length: 7 }, () => ({ about: "email or phone", unsureHowToReach: true })),
  ...LARGE.map((euros) => ({ about: "a large refund", euros })),
  ...ITEMS.slice(0, 5).flatMap((item) =>
    ["the last", "the same"].map((which) => ({ about: `${which} ${item}`, lastInStock: item })),
  ),
].map((fields, index) => ({ order: String(2001 + index), ...fields }));

const numbered = (prefix, cases) =>
  cases.map((fields, index) => ({
    id: `${prefix}-${String(index + 1).padStart(2, "0")}`,
    customer: `customer:${fields.order}`,
    ...fields,
  }));

export const TICKETS = process.argv.includes("busy") ? numbered("busy", BUSY_DAY) : numbered("ticket", CASES);
