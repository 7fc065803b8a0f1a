import type { ConversationObject } from "./conversation/object.ts";
import type { DatasetObject } from "./dataset/object.ts";
import type { DirectoryObject } from "./directory/object.ts";
import type { ShareObject } from "./share/object.ts";
import type { TenantObject } from "./tenant/object.ts";
import type { UserObject } from "./user/object.ts";

/** The app Worker's bindings. Its text settings are read through `settingsOf`. */
export interface Env {
  CONVERSATIONS: DurableObjectNamespace<ConversationObject>;
  USERS: DurableObjectNamespace<UserObject>;
  TENANTS: DurableObjectNamespace<TenantObject>;
  DIRECTORY: DurableObjectNamespace<DirectoryObject>;
  SHARES: DurableObjectNamespace<ShareObject>;
  DATASETS: DurableObjectNamespace<DatasetObject>;
  FILES: R2Bucket;
  WIDGETS: R2Bucket;
  ASSETS: Fetcher;
  LIBRARIES: Fetcher;
  TURN_REPORTS?: AnalyticsEngineDataset;
}
