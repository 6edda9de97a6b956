export { isUnavailable } from "@/lib/store/database";
