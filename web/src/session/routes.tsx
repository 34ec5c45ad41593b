export default function SessionRoutes() {
  return null;
}
