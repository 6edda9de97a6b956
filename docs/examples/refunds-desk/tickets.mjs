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
  { about: "a refund", order: "1023", euros: "210.00" },
  { about: "a broken clock", order: "1024", broken: "clock" },
  { about: "a refund", order: "1025", euros: "16.80" },
];

export const TICKETS = CASES.map((fields, index) => ({
  id: `ticket-${String(index + 1).padStart(2, "0")}`,
  customer: `customer:${fields.order}`,
  ...fields,
}));
