package dev.lockstep.report;

import dev.lockstep.messaging.store.Stored;
import dev.lockstep.model.profile.Profile;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity(name = "ReportProfile")
@Table(schema = History.NAME, name = "profiles")
class ProfileRow implements Stored {
  @Id String id;

  /** The order of arrival, given by the database. */
  @Column(insertable = false, updatable = false)
  long position;

  String name;
  String platform;

  @Column(name = "table_name")
  String table;

  /** As it was on the topic. */
  String document;

  ProfileRow() {}

  ProfileRow(Profile profile, String document) {
    id = profile.id();
    name = profile.name();
    platform = profile.platform();
    table = profile.table();
    this.document = document;
  }

  @Override
  public String id() {
    return id;
  }
}
