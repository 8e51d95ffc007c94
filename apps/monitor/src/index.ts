export { ChannelMonitor, ChannelMonitor as default, type MonitorSettings } from "./channel-monitor.ts";
export type { ChannelView, ServiceView, TopicView } from "./channel-view.ts";
