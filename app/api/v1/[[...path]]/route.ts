import { createApi } from "@/lib/http/api";
import { endpoints } from "../_endpoints";

const api = createApi(endpoints);

export { api as DELETE, api as GET, api as HEAD, api as OPTIONS, api as PATCH, api as POST, api as PUT };
