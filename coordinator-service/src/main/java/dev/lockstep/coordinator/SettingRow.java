package dev.lockstep.coordinator;

import dev.lockstep.messaging.store.Stored;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity(name = "CoordinatorSetting")
@Table(schema = Coordinator.NAME, name = "settings")
class SettingRow implements Stored {
  @Id String id;

  String value;

  SettingRow() {}

  SettingRow(String id, String value) {
    this.id = id;
    this.value = value;
  }

  @Override
  public String id() {
    return id;
  }
}
